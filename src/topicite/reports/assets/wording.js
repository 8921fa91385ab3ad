export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${(100 * share).toFixed(share < 0.0995 && share > 0 ? 1 : 0)}%`;
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** Such as "Blei et al. · 2003 · JMLR". */
export function byline(work) {
  return [work.byline, work.year, work.venue].filter(Boolean).join(" · ");
}
