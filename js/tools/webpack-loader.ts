// The build step as a loader for webpack. Unplugin's own loader drops the source map unless another loader came before it.
import { transformCompiled } from './compiled-source.js';
import { mayHaveBody } from './source.js';

/** What this uses of the `this` that webpack gives a loader. */
interface LoaderContext {
  readonly resourcePath: string;
  callback(error: null, code: string, map?: object | string): void;
}

export default function loader(this: LoaderContext, code: string, map?: object | string): void {
  const path = this.resourcePath;
  const asJson = () => (map && typeof map === 'object' ? JSON.stringify(map) : map);
  const result = mayHaveBody(code, path) ? transformCompiled(code, path, asJson(), path) : undefined;
  this.callback(null, result?.code ?? code, result?.map ?? map);
}
