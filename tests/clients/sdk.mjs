// Uses trysquare through the official TypeScript client, and prints what it saw as JSON.
// With a program as its argument it launches that over stdio; without, it goes to MCP_URL with MCP_TOKEN.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const { MCP_URL, MCP_TOKEN, TRYSQUARE_HOME } = process.env;
const command = process.argv[2];
const transport = command
  ? new StdioClientTransport({ command, args: ["mcp"], env: { TRYSQUARE_HOME } })
  : new StreamableHTTPClientTransport(new URL(MCP_URL), {
      requestInit: { headers: { Authorization: `Bearer ${MCP_TOKEN}` } },
    });

const client = new Client({ name: "typescript", version: "1" });
await client.connect(transport);
const call = (name, args) => client.callTool({ name, arguments: args });

const { resources } = await client.listResources();
const seen = {
  instructions: client.getInstructions(),
  tools: (await client.listTools()).tools.map((tool) => tool.name),
  prompt: await client.getPrompt({ name: "sketchup_modeling_strategy" }),
  guide: await client.readResource({ uri: resources[0].uri }),
  // Some clients send a list or a number as text, and null for what is unset.
  box: await call("add_box", { width: "10", depth: 20, height: 30, origin: "[1, 2, 3]", material: null }),
  missing: await call("get_entity", { entity_id: "999999" }),
  // This client writes a request's id after its arguments.
  oversized: await call("add_box", { name: "x".repeat(17 << 20) }),
  undo: await call("undo"),
};
await client.close();
console.log(JSON.stringify(seen));
