// Turns a picture file into the request from which Python reads a board.

import { Refusal } from "../core/api.js";
import { base64Of } from "./files.js";

const MAX_MEGAPIXELS = 40;
// A full HD screen goes as it is, and anything larger is scaled down to as many pixels.
const SENT_PIXELS = 1920 * 1080;
const SENT_CHARACTERS = 3_900_000;

/**
 * A picture as a canvas, and as the fields of a request.
 * @param {Blob} file
 */
export async function decodePicture(file) {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Refusal("That is not a PNG, JPEG or WebP picture, or it is damaged.");
  });
  try {
    const area = bitmap.width * bitmap.height;
    if (area > MAX_MEGAPIXELS * 1e6) {
      const limit = `the limit of ${MAX_MEGAPIXELS} million pixels`;
      throw new Refusal(`The picture is over ${limit}. Crop it to the board.`);
    }
    // A photograph packs badly, and may have to shrink further.
    for (let scale = Math.min(1, Math.sqrt(SENT_PIXELS / area)); ; scale *= 0.7) {
      const canvas = draw(bitmap, scale);
      const { width, height } = canvas;
      const pixels = await pack(coloursOf(canvas));
      if (pixels.length <= SENT_CHARACTERS) return { canvas, fields: { width, height, pixels } };
    }
  } finally {
    bitmap.close();
  }
}

const contextOf = (canvas) => canvas.getContext("2d", { willReadFrequently: true });

function draw(bitmap, scale) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.floor(bitmap.width * scale));
  canvas.height = Math.max(1, Math.floor(bitmap.height * scale));
  const context = contextOf(canvas);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** Three bytes for each pixel: red, green and blue. */
function coloursOf(canvas) {
  const { data } = contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height);
  const colours = new Uint8Array((data.length / 4) * 3);
  for (let from = 0, to = 0; from < data.length; from++) {
    if (from % 4 !== 3) colours[to++] = data[from];
  }
  return colours;
}

/** Bytes, deflated and in Base64. */
async function pack(bytes) {
  const deflated = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate"));
  return base64Of(await new Response(deflated).blob());
}
