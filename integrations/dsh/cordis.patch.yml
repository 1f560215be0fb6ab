# The MCP server, with all six tools. Append this to ~/.dsh/cordis.patch.yml, or pass it to dsh with --patch.
- insert:
    - id: zero-vision
      name: '@deepseek-ai/dsh-mcp-client'
      config:
        serverName: zrv
        transport: stdio
        command: zrv
        # When its context fills, dsh cuts the middle out of results over 8,192 characters.
        args: [mcp, --max-chars, '8000']
        # Above the server's own limit, so that a slow call ends with its cause.
        toolCallTimeoutMs: 250000
        failOnStartupError: true
        # dsh hides variables that look like keys. Name the one that cloud-vlm uses, if any.
        env:
          OPENCODE_GO_API_KEY: !!js process.env.OPENCODE_GO_API_KEY ?? ''
