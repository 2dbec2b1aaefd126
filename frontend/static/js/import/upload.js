// Sends the chosen or dropped files, and goes on to their preview.

import { byId, el, errorNotice, fill, pageData } from "../dom.js";
import { count, whole } from "../format.js";

const zone = byId("drop");
const sending = byId("sending");
const refuse = (message) => fill(sending, errorNotice({ message }));

function send(chosen, folder = "") {
  const files = chosen.filter((file) => !file.name.startsWith("."));
  const megabytes = files.reduce((sum, file) => sum + file.size, 0) / 1e6;
  const { limit } = pageData();
  if (!files.length) return refuse("There are no files in that.");
  if (megabytes > limit) {
    return refuse(
      `That is ${whole(Math.ceil(megabytes))} MB, and the limit is ${whole(limit)} MB.`,
    );
  }
  const body = new FormData();
  for (const file of files) body.append("file", file, file.name);
  body.append("folder", folder.slice(0, 200));
  const bar = el("progress", { "aria-label": "Upload", value: 0 });
  fill(sending, el("p", `Sending ${count(files.length, "file")}…`), bar);

  // Not fetch, which cannot tell how far an upload has come.
  const request = new XMLHttpRequest();
  request.open("POST", "/api/imports");
  request.responseType = "json";
  request.upload.onprogress = (event) => {
    bar.value = event.loaded / (event.total || 1);
  };
  request.onerror = () => refuse("The upload broke off. Is Scenthound still running?");
  request.onload = () => {
    if (request.status !== 201) return refuse(request.response?.detail ?? "The upload failed.");
    fill(sending);
    return location.assign(`/import/${request.response.id}`);
  };
  return request.send(body);
}

async function filesIn(directory) {
  const reader = directory.createReader();
  const entries = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) break;
    entries.push(...batch.filter((entry) => entry.isFile));
  }
  return Promise.all(entries.map((entry) => new Promise((...outcomes) => entry.file(...outcomes))));
}

for (const input of [byId("files"), byId("folder")]) {
  input.addEventListener("change", () => {
    const own = [...input.files].filter((file) => file.webkitRelativePath.split("/").length <= 2);
    send(own, own[0]?.webkitRelativePath.split("/")[0]);
    input.value = "";
  });
}

// On the whole page, since a near miss would otherwise open the file in its place.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
document.addEventListener("dragleave", () => zone.classList.remove("over"));
document.addEventListener("drop", async (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  const { items, files } = event.dataTransfer;
  const folder = [...items].map((item) => item.webkitGetAsEntry()).find((e) => e?.isDirectory);
  if (!folder) send([...files]);
  else if (items.length > 1) refuse("Drop one folder by itself, or only files.");
  else send(await filesIn(folder), folder.name);
});
