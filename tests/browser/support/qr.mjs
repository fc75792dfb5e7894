// Reads the QR code on a page, as a phone's camera would.
import jsQR from "jsqr";

export async function scan(page, selector = "#qr") {
  const side = 300;
  const pixels = await page.locator(`${selector}[src]`).evaluate(async (image, side) => {
    await image.decode();
    const canvas = new OffscreenCanvas(side, side).getContext("2d");
    canvas.fillStyle = "white";
    canvas.fillRect(0, 0, side, side);
    canvas.drawImage(image, 0, 0, side, side);
    return canvas.getImageData(0, 0, side, side).data.join();
  }, side);
  return jsQR(Uint8ClampedArray.from(pixels.split(",")), side, side)?.data;
}
