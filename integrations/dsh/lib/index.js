// The half of the plugin that runs in dsh's own process. All reading is left to `zrv see`.

import { installSettingsSection, settingsNamespace } from "@deepseek-ai/dsh-settings";
import { Config } from "./config.js";
import { seeTool } from "./tool.js";

export { Config };
export const name = "zero-vision";
export const inject = ["tools", "fs", "systemPrompt", "subprocess"];

const GUIDANCE =
  "If you cannot take images as input, look at one with the see tool and not with read_image. " +
  "Give it the image's file_path. It returns the exact text with positions, the layout, and a " +
  "vision model's description.";

/**
 * @param {import("@deepseek-ai/cordis").Context} ctx
 * @param {import("./config.js").Settings} config
 */
export function apply(ctx, config) {
  let current = () => config;
  installSettingsSection(ctx, settingsNamespace(name), Config, config, {
    setSource(source) {
      current = /** @type {typeof current} */ (source);
    },
    onChange() {}, // Each call reads the settings afresh.
  });
  ctx.systemPrompt.section({ name: "tool:see", order: 105, text: GUIDANCE });
  ctx.tools.register(seeTool(ctx, () => current()));
}
