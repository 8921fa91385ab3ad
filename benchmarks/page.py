"""Time `topicite serve`: its API, a long draft in a real browser, and many clients at once.

    python benchmarks/page.py neurips2025.library ../shared/corpora/neurips2025-fulltext.jsonl.gz

The draft is the first 15,000 words (about 30 pages) of the corpus's texts. Times in the browser run from
the key press or the click to the frame that shows its result.
"""

import argparse
import gzip
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx
import numpy as np
from playwright.sync_api import sync_playwright

DRAFT_WORDS, CLIENTS = 15_000, 20
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
IN_THE_BROWSER = """async () => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const plain = document.querySelectorAll(".sentence[data-state=plain]");
  const steps = {
    "next marked sentence": () => press("j"),
    "accept": () => press("a"),
    "frame while scrolling": () => scrollBy(0, 300),
    "suggestions for an unmarked sentence": async (round) => {
      plain[Math.floor((round * plain.length) / 30)].click();
      while (document.querySelector(".cards p.empty")) await new Promise(setTimeout);
    },
  };
  const times = {};
  for (const [name, step] of Object.entries(steps)) {
    times[name] = [];
    for (let round = 0; round < 30; round++) {
      const start = performance.now();
      await step(round);
      await frame();
      times[name].push(performance.now() - start);
    }
  }
  return times;
}"""


def long_draft(corpus: Path) -> str:
    sentences: list[str] = []
    with gzip.open(corpus, "rt", encoding="utf-8") as lines:
        while sum(len(sentence.split()) for sentence in sentences) < DRAFT_WORDS:
            sentences += [
                f"{each}." for each in " ".join(json.loads(next(lines))["text"].split()).split(". ")
            ]
    kept = np.searchsorted(np.cumsum([len(sentence.split()) for sentence in sentences]), DRAFT_WORDS)
    return "\n\n".join(" ".join(sentences[start : start + 6]) for start in range(0, kept, 6))


def report(name: str, milliseconds: list[float]) -> None:
    median, slow = np.percentile(milliseconds, [50, 95])
    print(f"{name:44} {median:7.0f} ms" + f", 95% within {slow:.0f}" * (len(milliseconds) > 1), flush=True)


def timed(name: str, call: Callable[[Any], Any], inputs: Iterable[Any]) -> list[Any]:
    answers, milliseconds = [], []
    for each in inputs:
        start = time.perf_counter()
        answers.append(call(each))
        milliseconds.append(1000 * (time.perf_counter() - start))
    report(name, milliseconds)
    return answers


def time_api(client: httpx.Client) -> None:
    def post(path: str, **body: Any) -> Any:
        return client.post(path, json=body).raise_for_status().json()

    (answer,) = timed("the whole draft", lambda _: post("recommend", served=True), [None])
    sentences = answer["review"]["sentences"]
    print(f"  {len(sentences)} sentences, {len(answer['review']['places'])} marked")
    texts = [sentence["text"] for sentence in sentences[:: len(sentences) // 40]]

    def suggest(text: str) -> Any:
        return post("suggest", text=text)

    alone = timed("one sentence", suggest, texts)
    typed = [query[:length] for query in ("attention is all", "hinton boltzmann") for length in range(1, 17)]
    timed("search, a letter at a time", lambda query: client.get("search", params={"q": query}), typed)
    timed("all topics", client.get, ["topics"])
    with ThreadPoolExecutor(CLIENTS) as pool:
        name = f"{CLIENTS} clients, {len(texts) * 2} sentences in all"
        (together,) = timed(name, lambda texts: list(pool.map(suggest, texts)), [texts * 2])
    print(f"  the same answers as one client: {together == alone * 2}")


def time_browser(url: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM
        ).new_page()
        timed(
            "page: open the draft", lambda _: page.goto(url) and page.wait_for_selector(".suggestion"), [None]
        )
        for name, milliseconds in page.evaluate(IN_THE_BROWSER).items():
            report(f"page: {name}", milliseconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("corpus", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "draft.txt")
        draft.write_text(long_draft(args.corpus), encoding="utf-8")
        serve = [
            Path(sys.executable).with_name("topicite"),
            "serve",
            draft,
            "--library",
            args.library,
            "--port",
            "0",
        ]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                (url,) = timed("start", lambda output: output.readline().strip(), [server.stdout])
                if not url:
                    sys.exit("The server did not start.")
                time_api(httpx.Client(base_url=f"{url}api/", timeout=120, trust_env=False))
                time_browser(url)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
