// One run of `zrv see`, through dsh's own services.

import { credentialRef } from "@deepseek-ai/dsh-credentials";
import { FsError } from "@deepseek-ai/dsh-fs";
import { HarnessError } from "@deepseek-ai/dsh-llm";

/** @import { Context } from "@deepseek-ai/cordis" */
/** @import {} from "@deepseek-ai/dsh-subprocess" */
/** @import { Settings } from "./config.js" */

const INSTALL =
  "in a clone of zero-vision, run `uv tool install .` (or `pip install .`), " +
  "or set this plugin's `command` to the full path of zrv";

export class VisionError extends HarnessError {}

/**
 * Gives what `zrv see --json` printed, or throws what it reported.
 * @param {Context} ctx
 * @param {Settings} settings
 * @param {{ flags: string[], describes: boolean, cwd: string, signal: AbortSignal }} call
 */
export async function runSee(ctx, settings, { flags, describes, cwd, signal }) {
  const program = await ctx.subprocess
    .resolveExecutable(settings.command, undefined, signal)
    .catch((cause) => {
      signal.throwIfAborted();
      throw new VisionError(`cannot find ${settings.command}; ${INSTALL}`, "UNAVAILABLE", {
        cause,
      });
    });
  const env = await environment(ctx, settings, describes);
  const child = ctx.subprocess.spawn({
    argv: [program, "see", "--json", "--report", ...flags],
    cwd,
    env,
    stdio: { stdin: "ignore", stdout: { maxBytes: 64e6 }, stderr: { maxBytes: 2000 } },
    graceMs: 3000,
    signal,
  });
  const { exitCode, signal: endedBy } = await child.done;
  signal.throwIfAborted();
  const answer = parsed(child.collected.stdout?.readFrom(0).text ?? "");
  if (exitCode === 0 && answer?.report) return answer;
  if (answer?.code?.startsWith("FS_")) throw new FsError(answer.error, answer.code);
  if (answer?.code) throw new VisionError(answer.error, answer.code);
  const said = child.collected.stderr?.readFrom(0).text.trim().split("\n").at(-1) || "no message";
  throw new VisionError(
    `zrv failed (${endedBy ?? `exit ${exitCode}`}: ${said}); run \`zrv doctor\``,
    "RUNNER_FAILED",
  );
}

/**
 * dsh keeps every key from a child, so this one gets only the key that it needs.
 * @param {Context} ctx
 * @param {Settings} settings
 * @param {boolean} describes
 */
async function environment(ctx, settings, describes) {
  const { command, models, defaultModel, credentialPath, ...shared } = settings;
  const credentials = ctx.get("credentials");
  const see = {
    ...shared,
    defaultModel: defaultModel || null,
    gatewayBaseUrl: shared.gatewayBaseUrl || null,
    credentialPath: credentials ? null : credentialPath,
  };
  const env = { ZEROVISION_SEE: JSON.stringify(see) };
  for (const name of describes && settings.engine === "cloud-vlm" ? settings.credentialKeys : []) {
    const key = await credentials?.resolve(credentialRef(name));
    if (key) return { ...env, [name]: key.value };
  }
  return env;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
