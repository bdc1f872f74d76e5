// One admin screen in each framework's own markup. Paths are inside the framework's package.
const people = [
  'Ada Byron',
  'Grace Hopper',
  'Alan Kay',
  'Edsger Dijkstra',
  'Barbara Liskov',
  'Ken Thompson',
  'Radia Perlman',
];
const states = ['Paid', 'Pending', 'Refunded'];
const links = ['Dashboard', 'Orders', 'Products', 'Customers', 'Reports'];
const figures = Object.entries({ Revenue: '$48,210', Orders: '1,284', Refunds: '37', Visitors: '92,405' });
const prose =
  'Orders placed before noon leave the warehouse on the same day. A refund takes up to five working days, and the ' +
  'customer is told by <a href="#">email</a> as soon as it has been <strong>approved</strong> by someone in the team.';

const each = (list, draw) => list.map(draw).join('');
const orders = (count, badge) =>
  `<thead><tr><th>Order</th><th>Customer</th><th>State</th><th>Total</th></tr></thead><tbody>${each(
    Array.from({ length: count }),
    (_, i) => `<tr><td><a href="#">#${1040 + i}</a></td><td>${people[i % 7]}</td><td>${badge(states[i % 3], i % 3)}</td>
    <td class="total">$${(19.99 + i * 37.5).toFixed(2)}</td></tr>`,
  )}</tbody>`;

export const bootstrap = `<!doctype html><link rel="stylesheet" href="dist/css/bootstrap.css">
<nav class="navbar navbar-expand bg-body-tertiary border-bottom"><div class="container-fluid"><a class="navbar-brand" href="#">Shop</a>
<ul class="navbar-nav me-auto">${each(links, (link) => `<li class="nav-item"><a class="nav-link" href="#">${link}</a></li>`)}</ul>
<button class="btn btn-outline-primary">Sign out</button></div></nav>
<div class="container-fluid"><div class="row"><aside class="col-2 py-3"><div class="list-group">
${each(links, (link, i) => `<a class="list-group-item ${i === 1 ? 'active' : ''}" href="#">${link}</a>`)}</div></aside>
<main class="col-10 py-3"><ol class="breadcrumb"><li class="breadcrumb-item"><a href="#">Home</a></li><li class="breadcrumb-item active">Orders</li></ol>
<h1>Orders</h1><div class="alert alert-primary">${prose}</div><div class="row g-3 mb-3">${each(
  figures,
  (
    [name, figure],
    i,
  ) => `<div class="col"><div class="card shadow-sm"><div class="card-body"><h5 class="card-title">${name}</h5>
  <p class="card-text fs-3">${figure}</p><div class="progress"><div class="progress-bar" style="width: ${20 + 15 * i}%"></div></div></div></div></div>`,
)}</div><table class="table table-striped">${orders(18, (state, i) => `<span class="badge text-bg-${['success', 'warning', 'danger'][i]}">${state}</span>`)}</table>
<ul class="pagination">${each([1, 2, 3], (n) => `<li class="page-item ${n === 1 ? 'active' : ''}"><a class="page-link" href="#">${n}</a></li>`)}</ul>
<form class="card"><div class="card-header">New order</div><div class="card-body"><label class="form-label">Customer</label>
<input class="form-control mb-3" value="Ada Byron"><input class="form-control mb-3" placeholder="Note"><select class="form-select mb-3"><option>Standard</option></select>
<div class="form-check mb-3"><input class="form-check-input" type="checkbox" checked><label class="form-check-label">Gift wrap</label></div>
<button class="btn btn-primary">Save</button> <button class="btn btn-secondary">Cancel</button></div></form></main></div></div>`;

export const shoelace = `<!doctype html><link rel="stylesheet" href="cdn/themes/light.css"><script type="module" src="cdn/shoelace.js"></script>
<style>body { font: 16px var(--sl-font-sans); color: var(--sl-color-neutral-900); margin: 0 } main { padding: var(--sl-spacing-large); display: grid; gap: 16px }
.cards { display: grid; grid-template-columns: repeat(4, 1fr); gap: 16px } table { border-collapse: collapse } td, th { padding: 6px; text-align: left; border-bottom: 1px solid var(--sl-color-neutral-200) }</style>
<main><sl-breadcrumb>${each(links.slice(0, 3), (link) => `<sl-breadcrumb-item>${link}</sl-breadcrumb-item>`)}</sl-breadcrumb>
<h1>Orders</h1><sl-alert open>${prose}</sl-alert><div class="cards">${each(
  figures,
  ([name, figure], i) =>
    `<sl-card><div slot="header">${name}</div><h2>${figure}</h2><sl-progress-bar value="${20 + 15 * i}"></sl-progress-bar></sl-card>`,
)}</div><table>${orders(12, (state, i) => `<sl-badge variant="${['success', 'warning', 'danger'][i]}">${state}</sl-badge>`)}</table>
<sl-details summary="Delivery" open>${prose}</sl-details><sl-input label="Customer" value="Ada Byron" help-text="As on the invoice"></sl-input>
<div><sl-checkbox checked>Gift wrap</sl-checkbox> <sl-switch>Express</sl-switch> ${each(states, (state) => `<sl-tag>${state}</sl-tag> `)}</div>
<div><sl-button variant="primary">Save</sl-button> <sl-button>Cancel</sl-button></div></main>`;

export const bulma = `<!doctype html><link rel="stylesheet" href="css/bulma.css">
<nav class="navbar is-link"><div class="navbar-menu"><div class="navbar-start">${each(links, (link) => `<a class="navbar-item">${link}</a>`)}</div></div></nav>
<section class="section"><div class="columns"><aside class="column is-2 menu"><p class="menu-label">General</p><ul class="menu-list">
${each(links, (link, i) => `<li><a class="${i === 1 ? 'is-active' : ''}">${link}</a></li>`)}</ul></aside><main class="column"><h1 class="title">Orders</h1>
<p class="subtitle">This month</p><div class="notification is-info is-light">${prose}</div><div class="columns">${each(
  figures,
  (
    [name, figure],
    i,
  ) => `<div class="column"><div class="box"><p class="heading">${name}</p><p class="title is-4">${figure}</p>
  <progress class="progress is-primary" value="${20 + 15 * i}" max="100"></progress></div></div>`,
)}</div><div class="tabs"><ul>${each(states, (state, i) => `<li class="${i ? '' : 'is-active'}"><a>${state}</a></li>`)}</ul></div>
<table class="table is-striped is-fullwidth">${orders(16, (state, i) => `<span class="tag is-${['success', 'warning', 'danger'][i]}">${state}</span>`)}</table>
<div class="card"><header class="card-header"><p class="card-header-title">New order</p></header><div class="card-content">
<div class="field"><label class="label">Customer</label><div class="control"><input class="input" value="Ada Byron"></div><p class="help">As on the invoice</p></div>
<div class="field"><div class="select"><select><option>Standard</option></select></div></div>
<div class="buttons"><button class="button is-primary">Save</button><button class="button">Cancel</button></div></div></div></main></div></section>`;

export const pico = `<!doctype html><link rel="stylesheet" href="css/pico.css"><header class="container"><nav><ul><li><strong>Shop</strong></li></ul>
<ul>${each(links, (link) => `<li><a href="#">${link}</a></li>`)}</ul></nav></header><main class="container"><hgroup><h1>Orders</h1><p>This month</p></hgroup>
<p>${prose}</p><div class="grid">${each(
  figures,
  ([name, figure], i) =>
    `<article><header>${name}</header><h3>${figure}</h3><progress value="${20 + 15 * i}" max="100"></progress></article>`,
)}</div><table class="striped">${orders(12, (state) => `<mark>${state}</mark>`)}</table><details open><summary>Delivery</summary>
<ul>${each(people.slice(0, 3), (name) => `<li>${name}</li>`)}</ul></details><blockquote>${prose}</blockquote>
<form><label>Customer <input value="Ada Byron"><small>As on the invoice</small></label><select><option>Standard</option></select>
<label><input type="checkbox" role="switch" checked> Gift wrap</label><div class="grid"><button>Save</button><button class="secondary">Cancel</button></div></form></main>`;

const operation = (tag, summary) => ({
  tags: [tag],
  summary,
  parameters: [{ name: 'id', in: 'path', required: true, description: 'Its number', schema: { type: 'integer' } }],
  responses: { 200: { description: 'Done' }, 404: { description: 'There is no such thing' } },
});
const api = {
  openapi: '3.0.0',
  info: { title: 'Shop', version: '1.4.0', description: prose },
  servers: [{ url: '/api' }],
  paths: Object.fromEntries(
    links
      .slice(1, 4)
      .map((tag) => [
        `/${tag.toLowerCase()}/{id}`,
        { get: operation(tag, 'Read one'), put: operation(tag, 'Replace one'), delete: operation(tag, 'Remove one') },
      ]),
  ),
};

export const swagger = `<!doctype html><link rel="stylesheet" href="swagger-ui.css"><main id="ui"></main><script src="swagger-ui-bundle.js"></script>
<script>const ui = SwaggerUIBundle({ dom_id: '#ui', spec: ${JSON.stringify(api)}, validatorUrl: null });
ui.layoutActions.show(['operations', 'Orders', 'get_orders__id_'], true);
window.ready = () => document.querySelector('.responses-table');</script>`;
