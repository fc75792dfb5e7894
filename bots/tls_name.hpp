// Makes a TLS client ask for its server by name, and accept only that name's certificate.
#pragma once

#include <openssl/ssl.h>

#include <string>

namespace inarow::bots {

// Returns false for a host that can be no certificate's.
inline bool expect_certificate_of(SSL* tls, const std::string& host) {
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), host.c_str()) == 1) return true;
  return SSL_set1_host(tls, host.c_str()) == 1 && SSL_set_tlsext_host_name(tls, host.c_str()) == 1;
}

}  // namespace inarow::bots
