"""The CPU time that an MCP server takes to list its tools: ours, and an empty one on the SDK.

python -m benchmarks.mcp_start
"""

import json
import subprocess
import sys
from statistics import median

import psutil

from .process import ZRV

RUNS = 5
CLIENT = {"name": "benchmark", "version": "1"}
OPENING = [
    {
        "id": 0,
        "method": "initialize",
        "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": CLIENT},
    },
    {"method": "notifications/initialized"},
    {"id": 1, "method": "tools/list"},
]
EMPTY = "from mcp.server.mcpserver import MCPServer; MCPServer('empty').run()"


def seconds_to_list(command):
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        for message in OPENING:
            server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            server.stdin.flush()
            if "id" in message:
                assert "result" in json.loads(server.stdout.readline())
        used = psutil.Process(server.pid).cpu_times()
        server.kill()
    return used.user + used.system


if __name__ == "__main__":
    commands = [ZRV, "mcp"], [sys.executable, "-c", EMPTY]
    runs = [list(map(seconds_to_list, commands)) for _ in range(RUNS)]
    ours, empty = map(median, zip(*runs, strict=True))
    print(f"zrv mcp {ours:.2f} s, an empty SDK server {empty:.2f} s, ratio {ours / empty:.2f}")
