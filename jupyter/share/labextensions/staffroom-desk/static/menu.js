// A JupyterLab extension that imports nothing, and so needs no build.
(() => {
  const command = "staffroom:open-desk";
  const plugin = {
    id: "staffroom-desk:menu",
    autoStart: true,
    activate(app) {
      const address = `${app.serviceManager.serverSettings.baseUrl}desk`;
      app.commands.addCommand(command, {
        label: "Marking desk",
        execute: () => void window.open(address),
      });
      app.restored.then(() => {
        const menus = [...app.shell.widgets("menu"), ...app.shell.widgets("top")].flatMap(
          (bar) => bar.menus ?? [],
        );
        (menus.find((menu) => menu.id === "jp-mainmenu-nbgrader") ?? menus[0])?.addItem({
          command,
        });
      });
    },
  };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["staffroom-desk"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
