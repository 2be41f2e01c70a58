// A form's fields as the server's JSON.

/**
 * A checkbox is true or false. Fields marked `data-list` make a list, `data-number` numbers, and `data-json` any value.
 * @param {HTMLFormElement} form
 */
export function fieldsOf(form) {
  /** @type {Record<string, any>} */
  const fields = {};
  for (const field of /** @type {Iterable<HTMLInputElement>} */ (form.querySelectorAll("[name]"))) {
    const { name, type, checked, dataset } = field;
    const read = "json" in dataset ? JSON.parse : "number" in dataset ? Number : String;
    const value = read(field.value);
    if ("list" in dataset)
      fields[name] = [...(fields[name] ?? []), ...(checked || type !== "checkbox" ? [value] : [])];
    else fields[name] = type === "checkbox" ? checked : value;
  }
  return fields;
}
