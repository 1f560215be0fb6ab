// The shape of what `zrv see --json --report` prints. dsh checks each result against it.

const text = /** @type {const} */ ({ type: "string", required: true });
const whole = /** @type {const} */ ({ type: "integer", required: true });
const flag = /** @type {const} */ ({ type: "boolean", required: true });
const textOrNull = /** @type {const} */ ({
  oneOf: [{ type: "string" }, { type: "null" }],
  required: true,
});

/** @type {<const P>(properties: P) => { type: "object", additionalProperties: false, properties: P }} */
const record = (properties) => ({ type: "object", additionalProperties: false, properties });
/** @type {<const S>(schema: S) => S & { required: true }} */
const required = (schema) => ({ ...schema, required: true });
const status = { enabled: flag, ok: flag, error: textOrNull };
const line = record({ x: whole, y: whole, w: whole, h: whole, text });

export const SIGHT = record({
  path: text,
  image: required(record({ width: whole, height: whole })),
  channels: required(
    record({
      ocr: required(record({ ...status, items: required({ type: "array", items: line }) })),
      elements: required({ type: "object", additionalProperties: true, properties: status }),
      ascii: required(record({ ...status, art: text })),
      vlm: required(record({ ...status, model: textOrNull, text: textOrNull })),
    }),
  ),
  warnings: required({ type: "array", items: { type: "string" } }),
  report: text,
});
