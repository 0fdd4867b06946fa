import { window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** @type {LanguageClient | undefined} */
let client;

/** @param {import("vscode").ExtensionContext} context */
export async function activate(context) {
  const restart = workspace.onDidChangeConfiguration(async (change) => {
    if (!change.affectsConfiguration("fabledc")) return;
    await deactivate();
    await start();
  });
  context.subscriptions.push(restart);
  await start();
}

async function start() {
  const settings = workspace.getConfiguration("fabledc");
  const command = settings.get("path", "fabledc");
  /** @type {string[]} */
  const others = settings.get("with", []);
  const server = { command, args: ["lsp", ...others.map((folder) => `--with=${folder}`)] };
  const documentSelector = [{ scheme: "file", pattern: "**/*.{ts,json,csv,tsv}" }];
  client = new LanguageClient("fabledc", "fabledc", server, { documentSelector });
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`"${command} lsp" did not start. Put fabledc on the PATH, or set fabledc.path.`);
  }
}

export async function deactivate() {
  if (client?.isRunning()) await client.stop();
}
