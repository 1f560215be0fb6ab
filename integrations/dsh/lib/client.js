// The half that runs in the browser: the "Vision model" row of Settings > General.
// dsh loads it as a plain script that hands over a factory, so it needs no build.

/** @import { SettingsScope } from "@deepseek-ai/dsh-client-runtime/client" */
/** @import { Settings } from "./config.js" */

Reflect.get(window, "__ModuleLoader__").load({
  id: "dsh-plugin-zero-vision",
  factory(require) {
    /** @type {typeof import("react")} */
    const { createElement: element, useSyncExternalStore } = require("react");
    const NAMESPACE = "zero-vision";
    const WORDS = {
      en: {
        title: "Vision model",
        none: "None",
        cloud: "With a model chosen, see sends images to {address}",
        local: "The model runs on this machine",
      },
      zh: {
        title: "视觉模型",
        none: "不使用",
        cloud: "选择模型后，see 会把图片发送到 {address}",
        local: "模型在本机运行",
      },
    };
    const STYLES = {
      row: {
        display: "flex",
        alignItems: "center",
        gap: 24,
        padding: "16px 0",
        borderBottom: "1px solid var(--dsw-alias-border-l2)",
        color: "var(--dsw-alias-label-primary)",
        fontSize: 14,
      },
      note: { marginTop: 4, color: "var(--dsw-alias-label-tertiary)", fontSize: 12 },
      select: {
        height: 36,
        padding: "0 14px",
        border: "none",
        borderRadius: 18,
        background: "var(--dsw-alias-bg-module-platform)",
        color: "inherit",
        font: "inherit",
      },
    };

    /** @param {{ scope: SettingsScope<Settings>, t: (key: string, values?: object) => string }} props */
    function ModelRow({ scope, t }) {
      const { value, writable } = useSyncExternalStore(
        (changed) => scope.subscribe(changed),
        () => scope.getSnapshot(),
      );
      if (!value) return null;
      const note =
        value.engine === "cloud-vlm" ? t("cloud", { address: value.gatewayBaseUrl }) : t("local");
      const options = [...new Set(["", ...value.models, value.defaultModel])].map((model) =>
        element("option", { key: model, value: model }, model || t("none")),
      );
      const select = {
        "aria-label": t("title"),
        style: STYLES.select,
        value: value.defaultModel,
        disabled: !writable,
        onChange: (event) => scope.set("defaultModel", event.target.value),
      };
      return element(
        "div",
        { style: STYLES.row },
        element(
          "div",
          { style: { flex: 1 } },
          t("title"),
          element("div", { style: STYLES.note }, note),
        ),
        element("select", select, options),
      );
    }

    function apply(ctx) {
      const scope = ctx.settingsScope.bind({ namespace: NAMESPACE });
      const slot = { name: "settings.general.item", id: NAMESPACE, order: 50, locale: NAMESPACE };
      ctx.effect(() => ctx.locale.register(NAMESPACE, WORDS));
      ctx.slots.inject(slot.name, () =>
        ctx.slots.register({ ...slot, inject: () => ({ scope }) }, ModelRow),
      );
    }

    return { apply, inject: ["slots", "locale", "connection", "remote", "settingsScope"] };
  },
});
