const { test, expect } = require('stepglass/test');

test('paying with a voucher', async ({ page }) => {
  await test.step('Given the checkout page', () => page.goto('/checkout'));
  await test.step('When I pay with a voucher', async () => {
    await page.getByLabel('Voucher').fill('KETTLE-2024');
    await page.getByRole('button', { name: 'Pay now' }).click();
  });
  await test.step('Then I am thanked', () => expect(page.getByText('Thank you')).toBeVisible());
});

for (const name of ['basket', 'checkout', 'account']) {
  test(`${name} page`, async ({ page }) => {
    await page.goto(`/${name}`);
    await expect(page).toHaveScreenshot(`${name}.png`);
  });
}
