// The same sprites as in spinners.cpp, in each peer's ordinary way. These functions run in a page that has loaded the peer.

/** @typedef {{ x: number, y: number, dx: number, dy: number, spin: number }} Mover its rates are for one frame */

/** @param {number} count @returns {Mover[]} */
export function makeMovers(count) {
  /** @param {number} low @param {number} high */
  const between = (low, high) => low + Math.random() * (high - low);
  return Array.from({ length: count }, () => ({
    x: between(200, 1080), y: between(200, 520), dx: between(-1, 1) / 60, dy: between(-1, 1) / 60, spin: between(1.5, 3) / 60,
  }));
}

/** @returns {HTMLCanvasElement} */
function square() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
  Object.assign(canvas.getContext('2d'), { fillStyle: '#ffa50033' }).fillRect(0, 0, 16, 16);
  return canvas;
}

/** @param {{ x: number, y: number, rotation: number }[]} sprites @param {Mover[]} movers */
function advance(sprites, movers) {
  for (let index = 0; index < sprites.length; index += 1) {
    const sprite = sprites[index];
    const mover = movers[index];
    sprite.x += mover.dx;
    sprite.y += mover.dy;
    sprite.rotation += mover.spin;
  }
}

/** @param {Mover[]} movers */
export async function startPixi(movers) {
  const app = new PIXI.Application();
  await app.init({ width: 1280, height: 720, preference: 'webgl' });
  document.body.append(app.canvas);
  const texture = PIXI.Texture.from(square());
  const sprites = movers.map(({ x, y }) => app.stage.addChild(new PIXI.Sprite({ texture, x, y, anchor: 0.5 })));
  app.ticker.add(() => advance(sprites, movers));
}

/** @param {Mover[]} movers */
export function startPhaser(movers) {
  let sprites = [];
  const scene = {
    create() {
      this.textures.addCanvas('square', square());
      sprites = movers.map(({ x, y }) => this.add.image(x, y, 'square'));
    },
    update() { advance(sprites, movers); },
  };
  return new Phaser.Game({ type: Phaser.WEBGL, width: 1280, height: 720, banner: false, scene });
}
