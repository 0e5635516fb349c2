import { button, expect, onBothBackends, test } from './fixtures.ts';

onBothBackends(() => {
  /** What the browser did at a click on the button. */
  const told = async (agent, name) => (await agent.call('click', button(name))).browser;

  test('tells of a validation bubble only when one shows', async ({ agent, open }) => {
    await open('/prompts');
    expect
      .soft(await told(agent, 'Order'))
      .toEqual([
        'Validation message at textbox "Town": "Please fill out this field." 1 more field is invalid.',
      ]);
    expect.soft(await told(agent, 'Check quietly')).toBeUndefined();
    expect.soft(await told(agent, 'Own message')).toBeUndefined();
    expect.soft(await told(agent, 'Redeem')).toEqual([expect.stringContaining('textbox "Coupon"')]);
  });

  test('tells what was copied, by each way of copying, and when it failed', async ({ agent, open }) => {
    await open('/prompts');
    for (const [name, text] of [
      ['Copy code', 'code-17'],
      ['Copy item', 'rich'],
      ['Copy from field', 'old way'],
      ['Copy in listener', 'given'],
    ]) {
      expect.soft(await told(agent, name)).toEqual([`Copied to the clipboard: "${text}"`]);
    }
    expect
      .soft(await told(agent, 'Copy essay'))
      .toEqual([`Copied 500 characters to the clipboard: "${'word '.repeat(16)}…"`]);
    expect.soft(await agent.call('click', button('Copy badly'))).toMatchObject({
      browser: [expect.stringContaining('Copying to the clipboard failed')],
      errors: [{ message: expect.stringContaining('Uncaught (in promise)') }],
    });
    expect.soft(await told(agent, 'Copy and leave')).toEqual(['Copied to the clipboard: "left"']);
  });

  test('tells of choosers, pickers, printing, fullscreen, sound and other programs', async ({
    agent,
    open,
  }) => {
    await open('/prompts');
    expect
      .soft(await told(agent, 'Add photos'))
      .toEqual([expect.stringMatching(/chooser opened for files.*upload_file/)]);
    const upload = await agent.call('upload_file', { ...button('Add photos'), paths: ['package.json'] });
    expect.soft(upload.browser).toBeUndefined();
    expect
      .soft(await told(agent, 'Save as'))
      .toEqual([expect.stringContaining('showSaveFilePicker(). No tool')]);
    const unanswered = await agent.fail('upload_file', { ...button('Save as'), paths: ['package.json'] });
    expect.soft(unanswered.code).toBe('UNSUPPORTED');
    expect.soft(await told(agent, 'Print')).toEqual([expect.stringContaining('asked to print')]);
    expect.soft(await told(agent, 'Tune')).toEqual(['Started playing a sound.']);
    expect.soft(await told(agent, 'Tune')).toEqual(['Paused a sound.']);
    expect.soft(await told(agent, 'Fullscreen')).toEqual(['Entered fullscreen with region "Stage".']);
    expect.soft(await told(agent, 'Fullscreen')).toEqual(['Left fullscreen.']);
    expect
      .soft((await agent.call('click', { target: { name: 'Size' } })).browser)
      .toEqual([expect.stringContaining('its picker for combobox "Size"')]);
    expect.soft(await told(agent, 'Pick a day')).toEqual([expect.stringMatching(/its picker for .*"Day"/)]);
    await open('/prompts');
    expect.soft(await agent.call('click', { target: { role: 'link', name: 'Call' } })).toEqual({
      settled: true,
      target: { role: 'link', name: 'Call' },
      browser: ['The page asked to open sightline-test:call in another program.'],
    });
    // Had the browser begun to open the address, its prompt would swallow this and the next tests' input.
    expect.soft(await told(agent, 'Copy code')).toHaveLength(1);
  });

  test('tells of streams, and settles while they stay open', async ({ agent, open, site }) => {
    await open('/prompts');
    for (const [name, sentence] of [
      ['Connect', `A WebSocket to ws://127.0.0.1:${site.port}/ opened.`],
      ['Hang up', `A WebSocket to ws://127.0.0.1:${site.port}/ was closed.`],
      ['Subscribe', `An event stream to ${site.url('/api/events')} opened.`],
      ['Stream', `A stream from ${site.url('/api/events?text=hi')} opened and is still running.`],
    ]) {
      expect
        .soft(await agent.call('click', button(name)))
        .toMatchObject({ settled: true, browser: [sentence] });
    }
  });

  test('tells of the same in an iframe of another site', async ({ agent, open }) => {
    await open('/prompts-framed');
    expect.soft(await told(agent, 'Add photos')).toEqual([expect.stringContaining('file chooser')]);
    // The iframe was not allowed the clipboard.
    expect.soft(await told(agent, 'Copy code')).toEqual([expect.stringContaining('failed')]);
    expect.soft(await told(agent, 'Order')).toEqual([expect.stringContaining('textbox "Town"')]);
    expect.soft((await agent.call('click', button('Blob'))).downloads).toMatchObject([{ name: 'rows.csv' }]);
  });

  test('tells which visible canvas was drawn on, and wraps few of its calls', async ({ agent, open }) => {
    const evaluate = async (expression) => (await agent.call('evaluate', { expression })).result;
    await open('/canvases');
    for (const [name, canvas] of [
      ['Plot', 'canvas#chart'],
      ['Wipe', 'canvas#chart'],
      ['Develop', 'canvas#photo "Photo"'],
      ['Hand over', 'canvas#handed'],
    ]) {
      expect.soft(await told(agent, name)).toEqual([`The page drew on ${canvas}. take_screenshot shows it.`]);
    }
    expect.soft(await evaluate('[wrappedCalls, pen.fillRect === fillRect]')).toEqual([100, true]);
    for (const name of ['Buffer', 'Idle'])
      expect.soft((await agent.call('click', button(name))).note).toMatch(/^Nothing changed/);

    await evaluate('setInterval(() => pen.clearRect(0, 0, 9, 9), 50)');
    const { browser, note } = await agent.call('click', button('Idle'));
    expect.soft(browser).toBeUndefined();
    expect.soft(note).toMatch(/keeps redrawing canvas#chart.*unknown/);

    await open('/canvases');
    await evaluate(`const surface = handed.transferControlToOffscreen();
      new Worker(URL.createObjectURL(new Blob(['']))).postMessage(surface, [surface]);`);
    expect
      .soft((await agent.call('click', button('Idle'))).note)
      .toMatch(/worker draws canvas#handed.*unknown/);
  });
});
