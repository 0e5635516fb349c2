import { cpSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Copies this platform's ONNX Runtime binaries to where its bundled loader looks. The package is
 * not a runtime dependency, because it holds every platform's binaries and its install script
 * downloads CUDA.
 */
export function copyOnnxRuntime(): void {
  const binaries = join('bin', 'napi-v6', process.platform, process.arch);
  cpSync(join('node_modules', 'onnxruntime-node', binaries), join('dist', binaries), { recursive: true });
}
