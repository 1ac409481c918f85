import {
  to = terraform_data.rule["ssh"]
  id = "rule-72"
}
