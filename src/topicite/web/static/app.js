import { emptyState, fill, h } from "/assets/dom.js";
import { exploreView } from "/assets/explore-view.js";
import { masthead, tabs } from "/assets/tabs.js";
import { toastError } from "/assets/toast.js";
import { counted } from "/assets/wording.js";
import { api } from "./api.js";
import { Desk } from "./desk.js";
import { sourceOf } from "./draft-opener.js";
import { acceptDrops } from "./files.js";
import { searchBox } from "./search-box.js";
import { startView } from "./start-view.js";
import { workDrawer } from "./work-drawer.js";

const [addressedView, addressedTopic] = location.hash.slice(1).split("/");

function showPage(header, content) {
  document.body.prepend(masthead(header), h("main", {}, content));
}

/** Keep the address in step, so that a reload comes back to the same view and topic. */
function address(...parts) {
  history.replaceState(null, "", `#${parts.join("/")}`);
}

async function explorer(panel, { openWork, onRename }) {
  async function rename({ number, name: old }, name) {
    try {
      const renamed = await api(`topics/${number}/name`, { method: "PUT", body: { name } });
      onRename?.(number, renamed.name);
      return renamed.name;
    } catch (error) {
      toastError(error);
      return old;
    }
  }

  fill(panel, h("p.working", { role: "status" }, "Drawing the map…"));
  try {
    const { view, select } = exploreView(await api("topics"), {
      openWork,
      rename,
      onSelect: (number) => address("explore", number),
    });
    fill(panel, view);
    if (addressedTopic) select(Number(addressedTopic));
    return select;
  } catch (error) {
    fill(panel, emptyState("The topics could not be shown", error.message));
    return () => {};
  }
}

function showLibrary({ library, served }) {
  let selectTopic;
  const views = tabs({ write: "Write", topics: "By topic", explore: "Explore" }, (name) => {
    address(name);
    if (name === "explore")
      selectTopic ??= explorer(views.panels.explore, {
        openWork,
        onRename: (...both) => desk.rename(...both),
      });
  });

  async function openTopic(number) {
    views.show("explore");
    (await selectTopic)(number);
    address("explore", number);
  }

  const openWork = workDrawer(openTopic);
  const desk = new Desk(views, { openWork, openTopic }, served);
  const about = h("span.about", {}, `${library.name} · ${counted(library.works, "work")}`);
  showPage([views.nav, about, searchBox(openWork)], Object.values(views.panels));
  views.show(Object.hasOwn(views.panels, addressedView) ? addressedView : "write");
  if (addressedTopic) address(addressedView, addressedTopic);
  acceptDrops((files) => {
    views.show("write");
    desk.open(sourceOf(files));
  });
  return desk.start();
}

function showModel({ model }) {
  const panel = h("section.view", {});
  showPage(h("span.about", {}, model), panel);
  return explorer(panel, {});
}

function showStart(status) {
  const { view, add } = startView(status);
  showPage([], view);
  acceptDrops(add);
}

try {
  const status = await api("status");
  await (status.library ? showLibrary : status.model ? showModel : showStart)(status);
} catch (error) {
  toastError(error);
}
