// On a phone the theme's contents are drawers, which would stay open over the heading just chosen.

for (const drawer of document.querySelectorAll<HTMLDialogElement>("dialog[id$=sidebar-modal]")) {
  drawer.addEventListener("click", ({ target }) => {
    if ((target as Element).closest("a[href]")) drawer.close();
  });
}

export {};
