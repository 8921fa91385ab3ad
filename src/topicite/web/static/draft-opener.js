import { button, h } from "/assets/dom.js";
import { base64Of, filePicker } from "./files.js";

const MAX_DRAFT_BYTES = 64 * 2 ** 20;
const DRAFT_KINDS = [/\.(tex|ltx|rnw)$/i, /\.(md|markdown|qmd|rmd)$/i, /\.docx$/i, /\.txt$/i, /\.pdf$/i];
const LIBRARY_KINDS = /\.(bib|ris|nbib|enw|ciw|csv|tsv|jsonl?|xml|library)$/i;

/** The form to open or paste a draft. `open` takes a promise of what the API is to be sent. */
export function draftOpener(open, served, pasted) {
  const text = h(
    "textarea",
    {
      rows: 5,
      required: true,
      "aria-label": "Text of the draft",
      placeholder: "…or paste a paragraph, or a whole draft",
    },
    pasted,
  );

  function submit(event) {
    event.preventDefault();
    open({ name: "pasted", text: text.value });
  }

  return h(
    ".welcome",
    {},
    h("h1", {}, "What should your draft cite?"),
    h(
      "p",
      {},
      "topicite marks the sentences that need a citation, and finds the works for them in your library.",
    ),
    h(
      ".drop-zone",
      {},
      h("p", {}, "Drop a draft here"),
      h("p.byline", {}, "LaTeX (one file or its folder), Markdown, Quarto, Word, PDF or plain text"),
      h(
        ".buttons",
        {},
        filePicker(".primary", "Open a draft…", (files) => open(sourceOf(files))),
        served && button("", `Back to ${served.name.split("/").at(-1)}`, () => open(served)),
      ),
    ),
    h("form", { onsubmit: submit }, text, h("button", {}, "Find citations")),
  );
}

/** Of several files, the main one is the draft, and the others of its kind are there to be included. */
export async function sourceOf(given) {
  const kind = DRAFT_KINDS.find((pattern) => given.some(({ path }) => pattern.test(path)));
  const parts = given.filter(({ path }) => kind?.test(path) ?? true);
  if (!parts.length) throw new Error("That folder is empty. Choose a draft.");
  if (LIBRARY_KINDS.test(parts[0].path)) {
    throw new Error(
      `${parts[0].path} is not a draft. To cite from it, start \`topicite serve\` again with it as a --library.`,
    );
  }
  if (parts.reduce((sum, { file }) => sum + file.size, 0) > MAX_DRAFT_BYTES) {
    throw new Error(
      `${parts[0].path} is over the limit of ${MAX_DRAFT_BYTES / 2 ** 20} MiB. Split the draft.`,
    );
  }
  const files = await Promise.all(parts.map(async ({ path, file }) => [path, await base64Of(file)]));
  return { name: await mainPath(parts), files: Object.fromEntries(files) };
}

async function mainPath(parts) {
  if (parts.length === 1) return parts[0].path;
  const texts = await Promise.all(parts.map(({ file }) => file.text()));
  const mains = parts.filter((_, place) =>
    /^[^%\n]*\\documentclass(?!.*\{(standalone|subfiles)\})|\{\{< *include/m.test(texts[place]),
  );
  if (mains.length === 1) return mains[0].path;
  const names = (mains.length ? mains : parts).slice(0, 4).map(({ path }) => path);
  throw new Error(`Which is the draft: ${names.join(", ")}? Open it with only the files that it includes.`);
}
