require('stepglass/register');

module.exports = {
  globalSetup: './server.js',
  reporter: [
    ['stepglass', { foldCallLogs: true }],
    ['stepglass/diffdeck', { mode: 'write' }],
    ['stepglass/kronikol'],
    ['html', { open: 'never' }],
  ],
  use: {
    baseURL: process.env.DEMO_URL,
    viewport: { width: 480, height: 270 },
    video: 'on',
    kronikol: { calls: 'bodies' },
    launchOptions: JSON.parse(process.env.DEMO_LAUNCH_OPTIONS ?? '{}'),
  },
};
