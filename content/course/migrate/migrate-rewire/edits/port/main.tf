resource "random_integer" "port" {
  min = 8000
  max = 8999
}

import {
  to = random_integer.port
  id = "8443,8000,8999"
}
