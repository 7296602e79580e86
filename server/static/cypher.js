// The Cypher tab.
import { ask, badge, byId, grid, latestOnly, make, option, submitOnControlEnter } from "./common.js";
import { currentEntity, entityLink } from "./entities.js";

const askCypher = latestOnly();

function shown(value) {
  if (value === null || typeof value !== "object") return String(value ?? "").slice(0, 1000);
  if (Array.isArray(value)) return make("span", {}, value.slice(0, 100).flatMap((item, at) => [at ? ", " : "", shown(item)]), value.length > 100 && ", …");
  if (value.labels?.includes?.("Entity") && value.properties?.kb) return make("span", {}, entityLink(value.properties), " ", badge(value.properties.kb));
  if (Array.isArray(value.nodes) && Array.isArray(value.relationships)) {
    const step = (link, to) => link.end === to.element_id ? ` –${link.type}→ ` : ` ←${link.type}– `;
    return make("span", {}, value.nodes.flatMap((node, at) => [at ? step(value.relationships[at - 1], node) : "", shown(node)]));
  }
  const name = value.properties ? `:${value.type ?? value.labels?.join(":")} ` : "";
  return name + JSON.stringify(value.properties ?? value).slice(0, 1000);
}

function parameters() {
  try {
    return JSON.parse(byId("parameters").value.trim() || "{}");
  } catch {
    throw new Error('The parameters must be JSON, such as {"kb": "oz"}.');
  }
}

byId("run").onclick = async () => {
  byId("rows").replaceChildren();
  byId("cypher-summary").textContent = "";
  const { columns, rows, truncated, plan } = await askCypher("api/cypher", { json: { query: byId("query").value, parameters: parameters() } });
  byId("cypher-summary").textContent = `${truncated ? "The first " : ""}${rows.length} row${rows.length === 1 ? "" : "s"}`;
  byId("rows").replaceChildren(plan ? make("pre", {}, plan) : grid(columns, rows.map(row => row.map(shown))));
};
submitOnControlEnter(byId("query"), byId("run"));

export async function offerNamedQueries() {
  const { queries } = await ask("api/queries");
  byId("named").replaceChildren(option("", "a named query"), ...queries.map(({ name, summary }) => option(name, `${name}: ${summary}`)));
  byId("named").onchange = ({ target }) => {
    const named = queries.find(({ name }) => name === target.value), entity = currentEntity() ?? {};
    if (!named) return;
    byId("query").value = named.query.replace(/^\/\/ :param.*\n/m, "");
    byId("parameters").value = JSON.stringify(Object.fromEntries(
      Object.entries(named.parameters).map(([name, example]) => [name, entity[name] ?? example])));
  };
}
