// What every view must pass: axe in light and dark, one status, and no overflow from 320 px up.
import axe from "axe-core";

/** Gives a line for each fault, which begins with the name `view`. It leaves the page wide and light. */
export async function faultsOf(view, page) {
  const faults = [];
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const [colorScheme, width, height] of [
    ["dark", 320, 568],
    ["light", 1920, 1080],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    const found = await page.evaluate(async () => {
      const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
      const { scrollWidth, clientWidth } = document.documentElement;
      const splitWords = (heading) =>
        [...heading.childNodes].flatMap((node) =>
          [...(node.data ?? "").matchAll(/\w+/g)].filter(({ 0: word, index }) => {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            return range.getClientRects().length > 1;
          }),
        );
      return [
        ...[...document.querySelectorAll("h1, h2")].flatMap(splitWords).map((word) => `${word} is split`),
        ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        scrollWidth > clientWidth && "it scrolls sideways",
        document.querySelectorAll("[role=status], output").length !== 1 && "not exactly one status",
      ];
    });
    faults.push(...found.filter(Boolean).map((fault) => `${view}, ${colorScheme}: ${fault}`));
  }
  return faults;
}
