// A small shop. DEMO_CHANGED gives it a new brand colour, as intended, and a wrong price, which is a bug.
const { createServer } = require('node:http');

const changed = Boolean(process.env.DEMO_CHANGED);

const page = (body) => `<!doctype html><meta charset="utf-8"><title>Kettle shop</title>
<style>
  :root { --brand: ${changed ? '#b4232c' : '#1e3a8a'} }
  body { margin: 0; font: 14px/20px sans-serif; color: #111827 }
  header { background: var(--brand); color: white; padding: 14px 24px; font-size: 18px }
  main { padding: 8px 24px }
  td { padding: 2px 24px 2px 0 }
  button { background: var(--brand); color: white; border: 0; border-radius: 4px; padding: 6px 14px; font: inherit }
</style>
<header>Kettle shop</header>${body}`;

const pages = {
  '/checkout': page(`<main><h3>Checkout</h3>
    <table><tr><td>Steel kettle<td>24.99<tr><td>With discount<td class="total">${changed ? '18.99' : '19.99'}</table>
    <p><label>Voucher <input type="password" id="voucher"></label> <button onclick="fetch('/pay', { method: 'POST', body: new URLSearchParams({ voucher: voucher.value }) }).then(() => { paid.hidden = false })">Pay now</button>
    <p id="paid" hidden>Thank you</main>`),
  '/basket': page('<main><h3>Basket</h3><p>Steel kettle<p>Two cups<p>Green tea</main>'),
  '/account': page('<main><h3>Account</h3><p>No orders yet<p><button>Sign out</button></main>'),
};

const server = createServer((request, response) => {
  response.writeHead(200, { 'content-type': 'text/html' }).end(pages[request.url] ?? '');
});

module.exports = async () => {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  process.env.DEMO_URL = `http://127.0.0.1:${server.address().port}`;
  return () => server.close();
};
