import { contextBridge, ipcRenderer } from 'electron';
import { CHANNELS, type Gateway } from './ipc/contract.ts';

const listeners = new Map<number, (json: string) => void>();
let lastId = 0;

ipcRenderer.on(CHANNELS.value, (_, id: number, json: string) => listeners.get(id)?.(json));

const gateway: Gateway = {
  invoke: (method, args) => ipcRenderer.invoke(CHANNELS.invoke, method, args) as Promise<string>,
  watch(feed, listener) {
    const id = ++lastId;
    listeners.set(id, listener);
    ipcRenderer.send(CHANNELS.watch, id, feed);
    return () => {
      listeners.delete(id);
      ipcRenderer.send(CHANNELS.unwatch, id);
    };
  },
};

contextBridge.exposeInMainWorld('sightline', gateway);
