import {
  to = random_integer.port
  id = "8443,8000,8999"
}
