import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** An origin that refuses connections. Its port is a client's end of our own connection, so no server can take it. */
export async function closedOrigin(t) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = connect({ host: '127.0.0.1', port: server.address().port, localAddress: '127.0.0.1' });
  await Promise.all([once(client, 'connect'), once(server, 'connection')]);
  t.after(() => {
    client.end();
    server.close();
  });
  return `http://127.0.0.1:${client.localPort}`;
}
