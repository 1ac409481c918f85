import {
  to = terraform_data.rule["https"]
  id = "rule-71"
}
