// Which fields hold a password. One whose "show" button was pressed is a text field that only its
// `autocomplete` gives away, but pages also write "new-password" just to keep autofill off.

const SECRET_WORDS = /pass|pwd|\bpw\b|secret|\bpin\b|token|credential/i;
const PLAIN_NOUNS =
  "(?:user|first|last|full|sur|nick)?name|e?mail|(?:tele)?phone|mobile|address|street|city|town|" +
  "state|province|region|country|zip|postcode|postal|company|organi[sz]ation|title|subject|" +
  "search|filter|date|amount|quantity|price|website|url|description|comment";
const PLAIN_NOUN = new RegExp(`^(?:${PLAIN_NOUNS})$`);
const PLAIN_FILLER =
  /^(?:e|your|enter|first|last|full|user|billing|shipping|home|work|code|number|line|or|optional)$/;

function isSecret(element, style) {
  if (element.type === "password" || style.webkitTextSecurity !== "none") return true;
  const purpose = attribute(element, "autocomplete")?.toLowerCase();
  if (!purpose?.includes("password")) return false;
  return !purpose.includes("new-password") || !isPlainField(element);
}

function isPlainField(field) {
  const written = (...names) => names.map((name) => attribute(field, name));
  const root = field.getRootNode();
  const ids = attribute(field, "aria-labelledby")?.split(/\s+/) ?? [];
  const labels = [...(field.labels ?? []), ...ids.map((id) => root.getElementById(id))];
  const names = [
    ...labels.map((label) => label?.textContent),
    ...written("aria-label", "placeholder", "name", "id"),
  ].filter((name) => name?.trim());
  if (SECRET_WORDS.test([...names, ...written("class", "title")].join(" "))) return false;
  if (!/^text(area)?$/.test(field.type) || matches(field, "[role=combobox], [role=searchbox]"))
    return true;
  // No list has "password" in every language, so each word must be known to mean something else.
  const parts = names[0]?.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  const said = parts?.match(/\p{L}+/gu) ?? [];
  return (
    said.some((word) => PLAIN_NOUN.test(word)) &&
    said.every((word) => PLAIN_NOUN.test(word) || PLAIN_FILLER.test(word))
  );
}
