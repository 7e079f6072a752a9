/** Gives a function that asks for files. Its input stays out of the document, whose one file input opens new data. */
export function filePicker(onFiles: (files: File[]) => void) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => {
    if (input.files?.length) onFiles([...input.files]);
    input.value = "";
  });
  return () => input.click();
}
