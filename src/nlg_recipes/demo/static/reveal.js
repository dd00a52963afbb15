() =>
  requestAnimationFrame(() => {
    // On a phone the view is below the fields, so a new result would appear out of sight.
    const workspace = [...document.querySelectorAll(".workspace")].find((row) => row.offsetParent);
    const target = workspace.querySelector(".fields .error") ?? workspace.querySelector(".view .status");
    const { top } = target.getBoundingClientRect();
    if (top < 0 || top > innerHeight * 0.7) target.scrollIntoView({ block: target.matches(".error") ? "center" : "start" });
  })
