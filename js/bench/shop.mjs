// A generated shop, for a run of many failures that each change another price.
const words = 'order total shipping invoice customer product review cart discount weekly report status paid'.split(' ');

export function shopPage(random, height) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const sentence = (length) => Array.from({ length }, () => pick(words)).join(' ');
  const card = () => `<article><i style="background:hsl(${random() * 360} 60% 85%)"></i>
    <h3>${sentence(2)}</h3><p>${sentence(8 + Math.floor(random() * 14))}</p>
    <b>${(10 + random() * 80).toFixed(2)}</b> <button>Add to cart</button></article>`;
  return `<style>
    body { margin: 0; font: 14px/20px sans-serif; color: #1f2937; height: ${height}px; contain: paint }
    header { background: #1e3a8a; color: white; padding: 20px 32px; font-size: 20px }
    main { display: grid; grid-template-columns: repeat(4, 1fr); gap: 24px; padding: 24px 32px }
    article { border: 1px solid #d1d5db; border-radius: 8px; padding: 16px; box-shadow: 0 1px 3px #0002 }
    i { display: block; height: 60px; border-radius: 4px }
    button { float: right; background: #2563eb; color: white; border: 0; border-radius: 4px; height: 20px }
  </style><header>${sentence(3)}</header><main>${Array.from({ length: Math.ceil(height / 220) * 4 }, card).join('')}</main>`;
}
