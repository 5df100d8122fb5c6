// There is one place to upload, in the sidebar. The welcome's button opens its file chooser.
window.chooseFiles ??= event => {
  if (event.target.closest?.(".st-key-welcome-upload button"))
    document.querySelector("[data-testid=stSidebar] input[type=file]").click();
};
document.addEventListener("click", window.chooseFiles);
