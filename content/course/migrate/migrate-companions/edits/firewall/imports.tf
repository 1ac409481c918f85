import {
  to = random_uuid.firewall
  id = "5f0c1a52-7d3e-4b86-9a41-c2e8d6b7f013"
}
