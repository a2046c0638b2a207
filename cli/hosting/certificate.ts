import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import { InputError } from '../errors';

/** A certificate chain and its key, as PEM. */
export interface Certificate {
  cert: Buffer;
  key: Buffer;
}

/** Throws unless a client could finish a handshake with the two files. */
export function readCertificate(certFile: string, keyFile: string): Certificate {
  const certificate = { cert: readFileSync(certFile), key: readFileSync(keyFile) };
  const fault = faultOf(certificate);
  if (!fault) return certificate;
  throw new InputError(`${certFile} and ${keyFile} are not a PEM certificate and its key (${fault}).`);
}

function faultOf({ cert, key }: Certificate): string | undefined {
  try {
    // A secure context alone takes an empty file, and a key of another algorithm than the certificate's.
    if (!new X509Certificate(cert).checkPrivateKey(createPrivateKey(key))) {
      return 'the key does not belong to the first certificate in the file';
    }
    createSecureContext({ cert, key });
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}
