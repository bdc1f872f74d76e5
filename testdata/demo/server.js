// A one-page shop. DEMO_CHANGED lowers a price and puts a banner on the basket page.
const { createServer } = require('node:http');

const changed = Boolean(process.env.DEMO_CHANGED);

const page = (body) => `<!doctype html><meta charset="utf-8"><title>Kettle shop</title>
<style>
  body { margin: 0; font: 14px/20px sans-serif; color: #111827 }
  header { background: #1e3a8a; color: white; padding: 14px 24px; font-size: 18px }
  main { padding: 8px 24px }
  aside { background: #fde68a; padding: 2px 24px }
  td { padding: 2px 24px 2px 0 }
  button { background: #2563eb; color: white; border: 0; border-radius: 4px; padding: 6px 14px; font: inherit }
</style>
<header>Kettle shop</header>${body}`;

const pages = {
  '/checkout': page(`<main><h3>Checkout</h3>
    <table><tr><td>Steel kettle<td>24.99<tr><td>With discount<td>${changed ? '18.99' : '19.99'}</table>
    <p><label>Voucher <input type="password" id="voucher"></label> <button onclick="fetch('/pay', { method: 'POST', body: new URLSearchParams({ voucher: voucher.value }) }).then(() => { paid.hidden = false })">Pay now</button>
    <p id="paid" hidden>Thank you</main>`),
  '/basket': page(`${changed ? '<aside>Free shipping</aside>' : ''}<main><h3>Basket</h3><p>Steel kettle<p>Two cups<p>Green tea</main>`),
};

const server = createServer((request, response) => {
  response.writeHead(200, { 'content-type': 'text/html' }).end(pages[request.url] ?? '');
});

module.exports = async () => {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  process.env.DEMO_URL = `http://127.0.0.1:${server.address().port}`;
  return () => server.close();
};
