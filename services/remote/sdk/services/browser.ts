import { type Channel, healthService, toolsOf } from '../tools.ts';

export function browserServices(channel: Channel) {
  const { ready } = channel;
  const tools = toolsOf(channel, 'browser');
  return {
    Browser_HealthService: healthService(ready, tools.healthcheck),
    Browser_Service: {
      ready,
      openPage: tools.open_page,
      listPages: tools.list_pages,
      navigatePage: tools.navigate_page,
      closePage: tools.close_page,
      takeSnapshot: tools.take_snapshot,
      findElements: tools.find_elements,
      click: tools.click,
      hover: tools.hover,
      fill: tools.fill,
      selectOption: tools.select_option,
      typeText: tools.type_text,
      pressKey: tools.press_key,
      drag: tools.drag,
      scroll: tools.scroll,
      uploadFile: tools.upload_file,
      handleDialog: tools.handle_dialog,
      waitFor: tools.wait_for,
      evaluate: tools.evaluate,
      takeScreenshot: tools.take_screenshot,
      inspectElement: tools.inspect_element,
      listNetworkRequests: tools.list_network_requests,
      getNetworkRequest: tools.get_network_request,
      emulate: tools.emulate,
      profilePage: tools.profile_page,
    },
  };
}
