// A box that scrolls sideways must take the focus, or a keyboard cannot scroll it.
// The theme does this for code and tables, but not for formulas or for what unfolds later.
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

// Only after loading have the mathematical fonts given each formula its width.
window.addEventListener("load", async () => {
  await document.fonts.ready;
  const boxes = ".katex-display, .pst-scrollable-table-container, .cell_output .output, pre";
  for (const box of document.querySelectorAll(boxes)) scrollers.observe(box);
});
