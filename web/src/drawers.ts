// Closes the theme's sidebar drawers, on a phone, when a link in them is followed.

for (const drawer of document.querySelectorAll<HTMLDialogElement>("dialog[id$=sidebar-modal]")) {
  drawer.addEventListener("click", ({ target }) => {
    if ((target as Element).closest("a[href]")) drawer.close();
  });
}
