// A blocking script, unlike the modules, so that the first paint is already in the chosen theme.
try {
  const { theme } = JSON.parse(localStorage.getItem("spider:options") ?? "{}");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {}
