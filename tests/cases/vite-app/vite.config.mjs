import react from "@vitejs/plugin-react";

export default { plugins: [react()], appType: "mpa", cacheDir: ".vite" };
