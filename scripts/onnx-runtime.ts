import { cpSync } from 'node:fs';
import { join } from 'node:path';

/**
 * ONNX Runtime's package holds every platform's binaries, and its install script downloads CUDA. So it is
 * no dependency of ours: its loader is bundled, and this platform's binaries go where that loader looks.
 */
export function copyOnnxRuntime(): void {
  const binaries = join('bin', 'napi-v6', process.platform, process.arch);
  cpSync(join('node_modules', 'onnxruntime-node', binaries), join('dist', binaries), { recursive: true });
}
