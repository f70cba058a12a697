// What the theme leaves wrong for screen readers and voice control.
document.addEventListener("DOMContentLoaded", () => {
  // These labels would stand in place of the words that show.
  for (const control of document.querySelectorAll("summary, .search-button-field")) {
    control.removeAttribute("aria-label");
  }
  const sidebar = document.querySelector(".bd-sidebar-primary");
  sidebar.setAttribute("role", "complementary");
  sidebar.setAttribute("aria-label", "Course");
});

// From disk, a browser lets the search read no page for an excerpt.
// biome-ignore lint/correctness/noUndeclaredVariables: Sphinx declares it
DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = location.protocol !== "file:";
