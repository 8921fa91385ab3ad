import { button, fill, h } from "/assets/dom.js";
import { counted } from "/assets/wording.js";
import { api, pause } from "./api.js";
import { filePicker } from "./files.js";

const POLL_MILLISECONDS = 200;

/** Builds a library from the user's files. Returns the view, and what to call with dropped files. */
export function startView(status) {
  const view = h(".welcome", {});
  let chosen = [],
    isBuilding = false;

  function add(files) {
    if (isBuilding) return;
    chosen = [...new Map([...chosen, ...files].map((each) => [each.path, each])).values()];
    showChoice();
  }

  function remove(unwanted) {
    chosen = chosen.filter((each) => each !== unwanted);
    showChoice();
  }

  function showChoice(notice) {
    isBuilding = false;
    const row = (each) =>
      h(
        "li",
        {},
        h("span", {}, each.path),
        button(".quiet", "Remove", () => remove(each), { "aria-label": `Remove ${each.path}` }),
      );
    fill(
      view,
      h("h1", {}, "Start with your papers"),
      h(
        "p",
        {},
        "topicite learns from your library, and then suggests citations for your drafts. Nothing goes to the internet.",
      ),
      notice,
      h(
        ".drop-zone",
        {},
        h("p", {}, "Drop files or folders here"),
        h(
          "p.byline",
          {},
          "BibTeX, RIS, Zotero, Web of Science, Scopus or PubMed exports, PDFs, and your own earlier drafts",
        ),
        h(".buttons", {}, filePicker(chosen.length ? "" : ".primary", "Choose files…", add)),
      ),
      chosen.length
        ? [
            h("ul.chosen", {}, chosen.map(row)),
            button(".primary.next", `Build a library from ${counted(chosen.length, "file")}`, upload),
          ]
        : h(
            "p.byline",
            {},
            "Nothing at hand? ",
            button(".link.accented", "Try the example library", () =>
              build({ method: "POST" }, "build/example"),
            ),
          ),
    );
    view.querySelector(".next")?.focus();
  }

  function upload() {
    const limit = status.upload_limit;
    if (chosen.reduce((sum, { file }) => sum + file.size, 0) > limit) {
      return showChoice(
        failure(`These files are over the limit of ${limit / 2 ** 20} MiB. Use \`topicite build\` for them.`),
      );
    }
    const body = new FormData();
    for (const { path, file } of chosen) body.append("files", file, path);
    return build({ body }, "build");
  }

  /** Start a build or, with no `options`, rejoin the one that is running; and follow it to its end. */
  async function build(options, path = "build") {
    const [step, meter] = [
      h("p", { role: "status" }, "Sending the files…"),
      h("progress", { "aria-label": "Progress of this step" }),
    ];
    const cancel = button("", "Cancel", () => {
      cancel.disabled = true;
      step.textContent = "Cancelling…";
    });
    // Only a build that the server has confirmed can be cancelled: an earlier request could overtake it.
    const follow = () => api("build", { method: cancel.disabled ? "DELETE" : "GET" });
    isBuilding = true;
    fill(view, h("h1", {}, "Building your library"), step, meter, cancel);
    cancel.focus();
    try {
      let job = await api(path, options);
      for (; job.state === "running"; job = await pause(POLL_MILLISECONDS).then(follow)) {
        step.textContent = cancel.disabled ? "Cancelling…" : `${job.step}…`;
        if (job.share == null) meter.removeAttribute("value");
        else meter.value = job.share;
      }
      if (job.state === "done") showSummary(job);
      else showChoice(job.state === "failed" ? failure(job.message) : cancelled());
    } catch (error) {
      showChoice(failure(error.message));
    }
  }

  function showSummary({ summary, message }) {
    const figures = {
      records: "records read",
      with_abstract: "with an abstract",
      with_references: "with references",
      works: "works in all",
    };
    const figure = ([name, label]) => h("li", {}, h("strong", {}, summary[name].toLocaleString("en")), label);
    const { problems } = summary;
    const problem = ({ file, place, reason }) =>
      h("li", {}, `${[file, place].filter(Boolean).join(", ")}: ${reason}`);
    fill(
      view,
      h("h1", {}, "Your library is ready"),
      h("ul.figures", {}, Object.entries(figures).map(figure)),
      problems.length > 0 &&
        h(
          "details.notice",
          { open: problems.length <= 5 },
          h("summary", {}, `${counted(problems.length, "problem")} in the files`),
          h("ul", {}, problems.map(problem)),
        ),
      h("p.byline", {}, message),
      button(".primary.next", "Start writing", () => location.reload()),
    );
    view.querySelector(".next").focus();
  }

  if (status.building) build();
  else showChoice();
  return { view, add };
}

function failure(message) {
  return h("p.notice.failure", { role: "alert" }, message);
}

function cancelled() {
  return h("p.notice", { role: "status" }, "Cancelled. Nothing was saved.");
}
