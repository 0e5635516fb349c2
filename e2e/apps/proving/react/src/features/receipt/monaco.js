import { loader } from '@monaco-editor/react';
import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/markdown/register';
import EditorWorker from './editor.worker.js?worker';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

// Left alone, the loader would fetch Monaco from a CDN.
loader.config({ monaco });
