"""One paper in every bibliographic format. The abstract and keywords are model-written."""

import json

TITLE = "Long Short-Term Memory"
ABSTRACT = "A gated network learns long time lags, unlike its naïve forerunners."
DOI = "10.1162/neco.1997.9.8.1735"

SAMPLES = {
    "bibtex": rf"""@Article{{hochreiter1997long,
  Author = {{Hochreiter, Sepp and Schmidhuber, J{{\"u}}rgen}}, Title = {{{{{TITLE}}}}},
  journal = "Neural Computation", year = 1997, volume = {{9}}, pages = {{1735--1780}},
  doi = {{https://doi.org/{DOI.upper()}}}, keywords = {{memory, gates}},
  abstract = {{{ABSTRACT} (C) 1997 The Publisher. All rights reserved.}}
}}
""",
    "ris": f"""Provider: a database

TY  - JOUR
T1  - {TITLE}
A1  - Hochreiter, Sepp
A1  - Schmidhuber, Jürgen
JF  - Neural Computation
Y1  - 1997/11/15/
VL  - 9
SP  - 1735
EP  - 1780
KW  - memory
gates
N2  - {ABSTRACT[:15]}
{ABSTRACT[16:]}
DO  - {DOI}
ER  -
""",
    "nbib": f"""PMID- 9377276
DP  - 1997 Nov 15
TI  - {TITLE}
VI  - 9
PG  - 1735-1780
AB  - {ABSTRACT[:15]}
      {ABSTRACT[16:]}
FAU - Hochreiter, Sepp
AU  - Hochreiter S
FAU - Schmidhuber, Jürgen
AU  - Schmidhuber J
JT  - Neural Computation
OT  - memory
MH  - *gates/physiology
AID - {DOI} [doi]
""",
    "wos": f"""FN Clarivate Analytics Web of Science
VR 1.0
PT J
AF Hochreiter, Sepp
   Schmidhuber, Jürgen
TI Long Short-Term
   Memory
SO Neural Computation
DE memory; gates
AB {ABSTRACT}
PY 1997
VL 9
BP 1735
EP 1780
DI {DOI}
ER

EF
""",
    "enw": f"""%0 Journal Article
%T {TITLE}
%A Hochreiter, Sepp
%A Schmidhuber, Jürgen
%J Neural Computation
%V 9
%P 1735-1780
%D 1997
%R {DOI}
%K memory
gates
%X {ABSTRACT}
""",
    "wos-tab": "PT\tAF\tTI\tSO\tDE\tAB\tPY\tVL\tBP\tEP\tDI\n"
    f"J\tHochreiter, Sepp; Schmidhuber, Jürgen\t{TITLE}\tNeural Computation\tmemory; gates\t{ABSTRACT}\t"
    f"1997\t9\t1735\t1780\t{DOI}\t\n",
    "scopus-csv": "Author full names,Title,Year,Source title,Volume,Page start,Page end,DOI,Abstract,"
    "Author Keywords,Source\n"
    f'"Hochreiter, Sepp (1); Schmidhuber, Jürgen (2)",{TITLE},1997,Neural Computation,9,1735,1780,{DOI},'
    f'"{ABSTRACT} © 1997 The Publisher.",memory; gates,Scopus\n',
    "own-sheet": "My reading list\n\nTITLE;authors;Year;Journal;Volume;Pages;doi;Tags;Summary\n;;;;;;;;\n"
    f"{TITLE};Hochreiter, Sepp and Schmidhuber, Jürgen;1,997;Neural Computation;9.0;1735–1780;{DOI};"
    f"memory, gates;{ABSTRACT}\n",
    "csl": json.dumps(
        [
            {
                "id": "http://zotero.org/users/1/items/ABCD1234",
                "type": "article-journal",
                "title": "Long <i>Short-Term</i> Memory",
                "author": [
                    {"family": "Hochreiter", "given": "Sepp"},
                    {"family": "Schmidhuber", "given": "Jürgen"},
                ],
                "issued": {"date-parts": [["1997", 11]]},
                "container-title": "Neural Computation",
                "volume": 9,
                "page": "1735-1780",
                "DOI": DOI,
                "keyword": "memory, gates",
                "abstract": ABSTRACT,
            }
        ],
        indent=1,
        ensure_ascii=False,
    ),
    "openalex": json.dumps(
        {
            "meta": {},
            "results": [
                {
                    "id": "https://openalex.org/W1",
                    "doi": f"https://doi.org/{DOI}",
                    "title": TITLE,
                    "publication_year": 1997,
                    "authorships": [
                        {"author": {"display_name": "Hochreiter, Sepp"}},
                        {"author": None, "raw_author_name": "Schmidhuber, Jürgen"},
                    ],
                    "primary_location": {"source": {"display_name": "Neural Computation"}},
                    "biblio": {"volume": "9", "first_page": "1735", "last_page": "1780"},
                    "keywords": [{"display_name": "memory"}, {"display_name": "gates"}],
                    "abstract_inverted_index": {
                        word: [ABSTRACT.split().index(word)] for word in sorted(ABSTRACT.split())
                    },
                }
            ],
        }
    ),
    "endnote-xml": f"""<?xml version="1.0" encoding="UTF-8"?>
<xml><records><record><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author><style>Hochreiter, Sepp</style></author>
<author>Schmidhuber, Jürgen</author></authors></contributors>
<titles><title><style>Long </style><style>Short-Term Memory</style></title>
<secondary-title>Neural Computation</secondary-title></titles>
<pages>1735-1780</pages><volume>9</volume><dates><year>1997</year></dates>
<keywords><keyword>memory</keyword><keyword>gates</keyword></keywords><abstract>{ABSTRACT}</abstract>
<electronic-resource-num>{DOI}</electronic-resource-num></record></records></xml>
""",
    "pubmed-xml": f"""<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>9377276</PMID><Article>
<Journal><JournalIssue><Volume>9</Volume><PubDate><MedlineDate>1997 Nov-Dec</MedlineDate></PubDate>
</JournalIssue><Title>Neural Computation</Title></Journal>
<ArticleTitle>Long <i>Short-Term</i> Memory</ArticleTitle>
<Pagination><MedlinePgn>1735-1780</MedlinePgn></Pagination>
<Abstract><AbstractText Label="AIM">{ABSTRACT[:15]}</AbstractText><AbstractText>{ABSTRACT[16:]}</AbstractText>
<CopyrightInformation>The Publisher</CopyrightInformation></Abstract>
<AuthorList><Author><LastName>Hochreiter</LastName><ForeName>Sepp</ForeName></Author>
<Author><LastName>Schmidhuber</LastName><ForeName>Jürgen</ForeName></Author></AuthorList></Article>
<KeywordList><Keyword>memory</Keyword><Keyword>gates</Keyword></KeywordList></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">{DOI}</ArticleId></ArticleIdList></PubmedData>
</PubmedArticle></PubmedArticleSet>
""",
    "jats": f"""<!DOCTYPE article SYSTEM "JATS-archivearticle1.dtd">
<article><front><journal-meta><journal-title>Neural Computation</journal-title></journal-meta><article-meta>
<article-id pub-id-type="doi">{DOI}</article-id>
<title-group><article-title>{TITLE}</article-title></title-group><contrib-group>
<contrib><name><surname>Hochreiter</surname><given-names>Sepp</given-names></name></contrib>
<contrib><name><surname>Schmidhuber</surname><given-names>J&uuml;rgen</given-names></name></contrib>
<contrib contrib-type="editor"><name><surname>Editor</surname></name></contrib></contrib-group>
<pub-date><year>1997</year></pub-date><volume>9</volume><fpage>1735</fpage><lpage>1780</lpage>
<abstract abstract-type="teaser"><p>Read on.</p></abstract>
<abstract><title>Abstract</title><p>{ABSTRACT}</p></abstract>
<kwd-group><kwd>memory</kwd><kwd>gates</kwd></kwd-group></article-meta></front></article>
""",
    "tei": f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>{TITLE}</title></titleStmt><sourceDesc><biblStruct><analytic>
<author><persName><forename>Sepp</forename><surname>Hochreiter</surname></persName></author>
<author><persName><forename>Jürgen</forename><surname>Schmidhuber</surname></persName></author></analytic>
<monogr><title level="j">Neural Computation</title><imprint><biblScope unit="volume">9</biblScope>
<biblScope unit="page" from="1735" to="1780"/><date when="1997-11-15"/></imprint></monogr>
<idno type="DOI">{DOI}</idno></biblStruct></sourceDesc></fileDesc><profileDesc>
<textClass><keywords><term>memory</term><term>gates</term></keywords></textClass>
<abstract><div><p>{ABSTRACT}</p></div></abstract></profileDesc></teiHeader></TEI>
""",
}
