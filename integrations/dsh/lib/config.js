import z from "@deepseek-ai/schemastery";

const names = (/** @type {string[]} */ ...usual) => z.array(z.string()).default(usual);
const positive = () => z.natural().min(1);

/** All but `command` and `models` are zrv's `see` settings. An unset one is left to zrv. */
export const Config = z.object({
  command: z.string().default("zrv"),
  models: names("mimo-v2.5", "qwen3.6-plus", "kimi-k3"),
  // Empty until the user chooses, since the choice is what lets pixels leave.
  defaultModel: z.string().default(""),
  engine: z.union(["cloud-vlm", "local-vlm", "apple-fm"]).default("cloud-vlm"),
  fallbackModels: names("qwen3.6-plus", "kimi-k3"),
  gatewayBaseUrl: z.string().default("https://opencode.ai/zen/go/v1"),
  credentialKeys: names("OPENCODE_GO_API_KEY", "OPENCODE_API_KEY"),
  credentialPath: z.string().default("~/.dsh/.credentials.yaml"),
  maxImageSide: positive(),
  asciiWidth: positive(),
  vlmMaxTokens: positive(),
  vlmMaxChars: positive(),
  ocrTimeoutMs: positive(),
  asciiTimeoutMs: positive(),
  vlmTimeoutMs: positive(),
});

/** @typedef {ReturnType<typeof Config>} Settings */
