// Serves the examples on loopback, at the port in PORT.
import { WEB } from './clang.js';
import { serve } from './server.js';

const port = Number(process.env.PORT ?? 8137);
try {
  const { url } = await serve(WEB, port);
  console.log(
    `Three.js courtyard  ${url}/examples/courtyard/\nExcalibur island    ${url}/examples/island/`,
  );
} catch (error) {
  console.error(`Cannot serve on port ${port} (set PORT for another): ${error.message}`);
  process.exitCode = 1;
}
