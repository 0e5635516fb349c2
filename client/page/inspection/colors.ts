export interface Color {
  /** Red, green and blue in sRGB, from 0 to 255. */
  channels: number[];
  alpha: number;
}

let canvas: OffscreenCanvasRenderingContext2D | null | undefined;

/** A computed color may be in any color space, which a canvas converts. */
export function colorOf(css: string): Color {
  if (/^rgba?\(/.test(css)) {
    const [red = 0, green = 0, blue = 0, alpha = 1] = (css.match(/[\d.]+/g) ?? []).map(Number);
    return { channels: [red, green, blue], alpha };
  }
  canvas ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!canvas) return { channels: [0, 0, 0], alpha: 0 };
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = css;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return { channels: [red, green, blue], alpha: alpha / 255 };
}

/** What is seen when `top` is drawn on an opaque color. */
export function blend(top: Color, under: Color): Color {
  const channels = top.channels.map(
    (value, at) => value * top.alpha + (under.channels[at] ?? 0) * (1 - top.alpha),
  );
  return { channels, alpha: 1 };
}

/** As WCAG 2 defines it. */
export function contrastOf(first: Color, second: Color): number {
  const [one, other] = [luminanceOf(first) + 0.05, luminanceOf(second) + 0.05];
  return Math.max(one, other) / Math.min(one, other);
}

function luminanceOf({ channels }: Color): number {
  const [red = 0, green = 0, blue = 0] = channels
    .map((value) => value / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
