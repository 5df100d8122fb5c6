// On a phone the menu lies over the page, so it closes once a page is chosen.
window.closeMenu ??= event => {
  if (!event.target.closest?.("[data-testid=stSidebarNavLink]")) return;
  setTimeout(() => document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click());
};
document.addEventListener("click", window.closeMenu);
