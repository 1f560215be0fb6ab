import react from "@vitejs/plugin-react";

export default { plugins: [react()], appType: "mpa", cacheDir: "cache/node_modules/.vite" };
