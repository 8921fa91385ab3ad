import { button, h } from "/assets/dom.js";

/** A button that opens the system's file dialog. */
export function filePicker(selector, label, onFiles) {
  const input = h("input", { type: "file", multiple: true, hidden: true, onchange: picked });

  function picked() {
    if (input.files.length) onFiles([...input.files].map((file) => ({ path: file.name, file })));
    input.value = "";
  }

  return [button(selector, label, () => input.click()), input];
}

/** Files and folders may be dropped anywhere in the window. `onFiles` gets a list of `{path, file}`. */
export function acceptDrops(onFiles) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const highlight = (isOn) => document.body.classList.toggle("dropping", isOn);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || highlight(false));
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(false);
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesUnder(entry) : { path: file.name, file };
    });
    onFiles((await Promise.all(found)).flat());
  });
}

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile)
    return [{ path: entry.fullPath.slice(1), file: await new Promise((...both) => entry.file(...both)) }];
  const [reader, found] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...both) => reader.readEntries(...both))).length;) {
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
  return found;
}

export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(reader.result.split(",")[1] ?? ""),
      onerror: () => reject(new Error(`${file.name} could not be read.`)),
    });
    reader.readAsDataURL(file);
  });
}

/** Save a response under the name that the server gave it. */
export async function download(response) {
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
