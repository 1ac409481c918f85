import {
  to = random_uuid.firewall
  id = "5f0c1a52-7d3e-4b86-9a41-c2e8d6b7f013"
}

import {
  to = terraform_data.rule["https"]
  id = "rule-71"
}

import {
  to = terraform_data.rule["ssh"]
  id = "rule-72"
}
